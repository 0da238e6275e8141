#include "model/system/shared_library.h"

#include <dlfcn.h>

namespace h5loupe::system
{

Result<SharedLibrary> SharedLibrary::load(const char* name)
{
    if (void* handle = ::dlopen(name, RTLD_LAZY))
        return SharedLibrary(handle);
    return fail(::dlerror());
}

void* SharedLibrary::find(const char* symbol) const
{
    return ::dlsym(m_handle, symbol);
}

} // namespace h5loupe::system
