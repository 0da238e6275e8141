include(GNUInstallDirs)
set(application io.github.h5loupe.h5loupe)

set(programs h5loupe-cli)
if(H5LOUPE_WINDOW)
    list(APPEND programs h5loupe)
    install(FILES ${application}.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES ${application}.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
    install(FILES ../resources/h5loupe.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
            RENAME ${application}.svg)
endif()

install(TARGETS ${programs})
# The programs look for these from where they lie themselves, whatever the system calls its folder of libraries.
cmake_path(SET private_folder NORMALIZE ${CMAKE_INSTALL_BINDIR}/../lib/h5loupe)
install(TARGETS h5loupe-worker h5loupe_preload DESTINATION ${private_folder})
foreach(program IN LISTS programs)
    install(FILES man/${program}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES completions/${program}.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME ${program})
    install(FILES completions/${program}.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _${program})
endforeach()
install(FILES ../README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

add_subdirectory(debian)
