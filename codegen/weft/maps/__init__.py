"""A scene's `map`: from a level editor's files to the nodes that the scene reader takes."""
