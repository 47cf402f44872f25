weft_add_directories("*")
