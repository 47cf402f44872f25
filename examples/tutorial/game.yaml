imports:
  - ship.yaml
  - bullets.yaml
  - aliens.yaml
  - hits.yaml
