# Installs the checkout's own layout under share/weft. Nothing in it is compiled or names its prefix.
set(destination share/weft)
install(DIRECTORY cmake runtime codegen DESTINATION ${destination} USE_SOURCE_PERMISSIONS
    REGEX "/cmake/(dev|pip|toolchains)$" EXCLUDE
    PATTERN "__pycache__" EXCLUDE
    PATTERN "*.egg-info" EXCLUDE)
install(FILES schema/weft.schema.json DESTINATION ${destination}/schema)
install(FILES LICENSE DESTINATION ${destination})
