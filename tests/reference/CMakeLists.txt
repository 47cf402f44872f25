# The reference schema: generated/ is its current output, and every header compiles alone as C and C++.
weft_add_strict_library(reference SCHEMA "${PROJECT_SOURCE_DIR}/schema/reference.yaml")
target_include_directories(reference PUBLIC "${PROJECT_SOURCE_DIR}/schema")

foreach(file reference.weft.h reference.weft.c)
    set(test generated_${file}_is_current)
    add_test(NAME ${test} COMMAND "${CMAKE_COMMAND}" -E compare_files --ignore-eol
        "${PROJECT_SOURCE_DIR}/generated/${file}" "${CMAKE_CURRENT_BINARY_DIR}/reference.weft/${file}")
    weft_label_test(${test} reference reference)
endforeach()

set(extensions c)
if(NOT CMAKE_CROSSCOMPILING)
    enable_language(CXX)
    list(APPEND extensions cpp)
endif()

set(include "${PROJECT_SOURCE_DIR}/runtime/include")
file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${include}" "${include}/weft/*.h")
add_library(headers_alone OBJECT)
foreach(header IN LISTS headers ITEMS reference.weft.h)
    foreach(extension IN LISTS extensions)
        set(source "${CMAKE_CURRENT_BINARY_DIR}/alone/${header}.${extension}")
        # Twice, to try its include guard; and ISO C forbids an empty file.
        file(CONFIGURE OUTPUT "${source}" CONTENT "#include \"${header}\"\n#include \"${header}\"\nextern int alone;\n")
        target_sources(headers_alone PRIVATE "${source}")
    endforeach()
endforeach()
target_link_libraries(headers_alone PRIVATE reference)
weft_strict(headers_alone)
