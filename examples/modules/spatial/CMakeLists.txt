weft_add_module(spatial SCHEMA spatial.yaml SOURCES spatial.c)
target_link_libraries(spatial INTERFACE $<$<BOOL:${UNIX}>:m>)
