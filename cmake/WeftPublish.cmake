# A script: hands LIBRARY to the running game as the file OUT. runtime/reload/builds.h describes the mark at its end.
file(MD5 "${LIBRARY}" code)
file(MD5 "${ECS}" layout)
get_filename_component(directory "${OUT}" DIRECTORY)
file(MAKE_DIRECTORY "${directory}")
file(COPY_FILE "${LIBRARY}" "${OUT}.new")
file(APPEND "${OUT}.new" "WeftCode${code}${layout}")
file(RENAME "${OUT}.new" "${OUT}")
