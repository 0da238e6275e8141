# The libraries that unpack chunks. They have no one way to be found: some bring no CMake or pkg-config file.
find_package(BZip2 REQUIRED)
set(H5LOUPE_CODECS BZip2::BZip2)

function(h5loupe_find_codec library header)
    find_library(H5LOUPE_${library}_LIBRARY ${library} REQUIRED)
    find_path(H5LOUPE_${library}_HEADERS ${header} PATH_SUFFIXES lib${library} REQUIRED)
    add_library(codec::${library} UNKNOWN IMPORTED)
    set_target_properties(codec::${library} PROPERTIES IMPORTED_LOCATION ${H5LOUPE_${library}_LIBRARY}
                          INTERFACE_INCLUDE_DIRECTORIES ${H5LOUPE_${library}_HEADERS})
    set(H5LOUPE_CODECS ${H5LOUPE_CODECS} codec::${library} PARENT_SCOPE)
endfunction()

h5loupe_find_codec(aec szlib.h)
h5loupe_find_codec(blosc blosc.h)
h5loupe_find_codec(deflate libdeflate.h)
h5loupe_find_codec(lz4 lz4.h)
h5loupe_find_codec(lzf lzf.h)
h5loupe_find_codec(zstd zstd.h)
