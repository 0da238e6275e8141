#include "model/system/standard_streams.h"
#include "model/worker/serving.h"

#include <cstdio>
#include <cstdlib>
#include <exception>

int main()
{
    try {
        h5loupe::system::makeFailedWritesErrors();
        h5loupe::worker::serveRequests();
        return EXIT_SUCCESS;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "h5loupe-worker: %s\n", error.what());
        return EXIT_FAILURE;
    }
}
