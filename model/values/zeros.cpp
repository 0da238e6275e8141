#include "model/values/zeros.h"

#include <algorithm>
#include <functional>

namespace h5loupe::values
{

std::size_t leadingZeros(Bytes bytes)
{
    std::size_t count = 0;
    while (count + 8 <= bytes.size() && format::littleEndian(bytes.subspan(count, 8)) == 0)
        count += 8;
    while (count < bytes.size() && bytes[count] == 0)
        ++count;
    return count;
}

std::size_t trailingZeros(Bytes bytes)
{
    return std::find_if(bytes.rbegin(), bytes.rend(), std::identity()) - bytes.rbegin();
}

} // namespace h5loupe::values
