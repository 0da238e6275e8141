#pragma once

#include <cstdlib>
#include <initializer_list>

namespace h5loupe::system
{

/// False where Qt is sure to abort for want of a display.
inline bool mayHaveDisplay()
{
#ifdef __linux__
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        if (const char* value = std::getenv(name); value != nullptr && *value != '\0')
            return true;
    }
    return false;
#else
    return true;
#endif
}

} // namespace h5loupe::system
