set(gui_folders widgets charts picture help browser overview object structure space files cure cache retry reads .)
h5loupe_library(gui ${gui_folders} QT LINKS h5loupe_items Qt6::Charts Qt6::Svg Qt6::Widgets)

# The folders share a target, but each may use only those before it.
get_target_property(usable_folders h5loupe_items H5LOUPE_FOLDERS)
foreach(folder IN LISTS gui_folders)
    get_filename_component(folder ${folder} ABSOLUTE)
    list(APPEND usable_folders ${folder})
    set_target_properties(h5loupe_gui PROPERTIES H5LOUPE_FOLDERS "${usable_folders}")
    file(GLOB sources ${folder}/*.cpp ${folder}/*.h)
    h5loupe_check_layers(h5loupe_gui "${sources}")
endforeach()

h5loupe_lint_together(window h5loupe_session h5loupe_items h5loupe_gui)

file(GLOB manual_files RELATIVE ${PROJECT_SOURCE_DIR}/docs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/images/*.png)
list(TRANSFORM manual_files REPLACE "^.+$" "<file alias=\"\\0\">${PROJECT_SOURCE_DIR}/docs/\\0</file>")
list(JOIN manual_files "\n" manual_files)
file(CONFIGURE OUTPUT manual.qrc CONTENT "<RCC><qresource prefix=\"/manual\">\n${manual_files}\n</qresource></RCC>\n")

# Nothing refers to the resources by name, so a static library would drop them.
add_library(h5loupe_resources OBJECT ${PROJECT_SOURCE_DIR}/resources/resources.qrc ${CMAKE_CURRENT_BINARY_DIR}/manual.qrc)
set_target_properties(h5loupe_resources PROPERTIES AUTORCC ON UNITY_BUILD OFF)
target_link_libraries(h5loupe_resources PRIVATE Qt6::Core)
target_link_libraries(h5loupe_gui INTERFACE $<TARGET_OBJECTS:h5loupe_resources>)
add_dependencies(h5loupe_gui h5loupe_resources)

add_executable(h5loupe main.cpp)
target_link_libraries(h5loupe PRIVATE h5loupe_gui)
# The window finds its worker beside itself.
add_dependencies(h5loupe h5loupe-cli)
