# CPack runs this on the installed files, before it packs them.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)

file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(COPY ${CMAKE_CURRENT_LIST_DIR}/copyright DESTINATION ${share}/doc/h5loupe NO_SOURCE_PERMISSIONS)

string(TIMESTAMP today "%a, %d %b %Y 00:00:00 +0000" UTC)
file(WRITE ${share}/doc/h5loupe/changelog "h5loupe (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n
  * See docs/CHANGELOG.md beside this file.\n
 -- ${CPACK_PACKAGE_CONTACT}  ${today}\n")

# Compressed, with no time stamp inside.
file(GLOB manuals ${share}/man/man1/*)
execute_process(COMMAND gzip -9n ${manuals} ${share}/doc/h5loupe/changelog COMMAND_ERROR_IS_FATAL ANY)
