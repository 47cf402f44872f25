include(FetchContent)
FetchContent_Declare(weft GIT_REPOSITORY "${WEFT_URL}" GIT_TAG main)
FetchContent_MakeAvailable(weft)
