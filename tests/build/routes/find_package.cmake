find_package(Weft 1.2 REQUIRED)
