#pragma once

#include "model/base/result.h"

namespace h5loupe::system
{

/// A library that is loaded on demand, and stays until the process ends.
class SharedLibrary
{
public:
    static Result<SharedLibrary> load(const char* name);

    /// Null if the library lacks it.
    void* find(const char* symbol) const;

private:
    explicit SharedLibrary(void* handle) : m_handle(handle) {}

    void* m_handle;
};

} // namespace h5loupe::system
