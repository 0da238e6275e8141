#pragma once

#include "model/base/result.h"

#include <curl/curl.h>

namespace h5loupe::remote
{

/// The calls that we make into libcurl. It brings some thirty libraries along, which take longer to load than a small
/// file to check, so it is loaded for the first URL.
struct Curl {
    decltype(&curl_easy_cleanup) easyCleanup;
    decltype(&curl_easy_getinfo) easyGetinfo;
    decltype(&curl_easy_header) easyHeader;
    decltype(&curl_easy_init) easyInit;
    decltype(&curl_easy_setopt) easySetopt;
    decltype(&curl_easy_strerror) easyStrerror;
    decltype(&curl_free) free;
    decltype(&curl_global_init) globalInit;
    decltype(&curl_multi_add_handle) multiAddHandle;
    decltype(&curl_multi_cleanup) multiCleanup;
    decltype(&curl_multi_info_read) multiInfoRead;
    decltype(&curl_multi_init) multiInit;
    decltype(&curl_multi_perform) multiPerform;
    decltype(&curl_multi_poll) multiPoll;
    decltype(&curl_multi_remove_handle) multiRemoveHandle;
    decltype(&curl_multi_setopt) multiSetopt;
    decltype(&curl_multi_wakeup) multiWakeup;
    decltype(&curl_share_cleanup) shareCleanup;
    decltype(&curl_share_init) shareInit;
    decltype(&curl_share_setopt) shareSetopt;
    decltype(&curl_url) url;
    decltype(&curl_url_cleanup) urlCleanup;
    decltype(&curl_url_get) urlGet;
    decltype(&curl_url_set) urlSet;
};

/// Loads and initialises libcurl, once.
const Result<Curl>& loadCurl();

/// Only after loadCurl() has succeeded.
inline const Curl& curl()
{
    return *loadCurl();
}

} // namespace h5loupe::remote
