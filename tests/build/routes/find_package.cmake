find_package(Weft 1.1 REQUIRED)
