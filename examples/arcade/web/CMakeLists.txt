# Makes this build directory a whole web site.
weft_add_executable(arcade ECS arcade_ecs SOURCES main.c display.c)
weft_strict(arcade)
target_link_libraries(arcade PRIVATE arcade_game)
target_link_options(arcade PRIVATE -sMODULARIZE -sEXPORT_NAME=createArcade -sENVIRONMENT=web -sINVOKE_RUN=0
    -sEXPORTED_RUNTIME_METHODS=FS,callMain -sALLOW_MEMORY_GROWTH)
weft_add_scenes(arcade ECS arcade_ecs SCENES ../scenes/arcade.scene.yaml)

foreach(file index.html page.js canvas.js keyboard.js)
    configure_file(${file} ${file} COPYONLY)
endforeach()
