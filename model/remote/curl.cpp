#include "model/remote/curl.h"

#include "model/base/text.h"
#include "model/system/shared_library.h"

#include <fmt/format.h>

namespace h5loupe::remote
{
namespace
{

Result<Curl> findCalls(const system::SharedLibrary& library)
{
    Curl calls{};
    const char* missing = nullptr;
    const auto find = [&]<typename Call>(Call& call, const char* name) {
        call = reinterpret_cast<Call>(library.find(name));
        missing = call ? missing : name;
    };
    find(calls.easyCleanup, "curl_easy_cleanup");
    find(calls.easyGetinfo, "curl_easy_getinfo");
    find(calls.easyHeader, "curl_easy_header");
    find(calls.easyInit, "curl_easy_init");
    find(calls.easySetopt, "curl_easy_setopt");
    find(calls.easyStrerror, "curl_easy_strerror");
    find(calls.free, "curl_free");
    find(calls.globalInit, "curl_global_init");
    find(calls.multiAddHandle, "curl_multi_add_handle");
    find(calls.multiCleanup, "curl_multi_cleanup");
    find(calls.multiInfoRead, "curl_multi_info_read");
    find(calls.multiInit, "curl_multi_init");
    find(calls.multiPerform, "curl_multi_perform");
    find(calls.multiPoll, "curl_multi_poll");
    find(calls.multiRemoveHandle, "curl_multi_remove_handle");
    find(calls.multiSetopt, "curl_multi_setopt");
    find(calls.multiWakeup, "curl_multi_wakeup");
    find(calls.shareCleanup, "curl_share_cleanup");
    find(calls.shareInit, "curl_share_init");
    find(calls.shareSetopt, "curl_share_setopt");
    find(calls.url, "curl_url");
    find(calls.urlCleanup, "curl_url_cleanup");
    find(calls.urlGet, "curl_url_get");
    find(calls.urlSet, "curl_url_set");
    if (missing)
        return fail(fmt::format("the one that was found lacks {}", missing));
    calls.globalInit(CURL_GLOBAL_DEFAULT);
    return calls;
}

} // namespace

const Result<Curl>& loadCurl()
{
    static const Result<Curl> loaded =
        system::SharedLibrary::load("libcurl.so.4").and_then(findCalls).map_error([](const Error& cause) {
            return Error{fmt::format("a URL needs libcurl 7.85 or later ({})", printable(cause.message))};
        });
    return loaded;
}

} // namespace h5loupe::remote
