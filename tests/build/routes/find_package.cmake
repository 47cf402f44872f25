find_package(Weft 1.0 REQUIRED)
