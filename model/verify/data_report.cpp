#include "model/verify/data_report.h"

namespace h5loupe::verify
{

DataTotals& DataTotals::operator+=(const DataTotals& more)
{
    for (const auto count :
         {&DataTotals::chunksChecked, &DataTotals::chunksBad, &DataTotals::chunksUnchecked, &DataTotals::chunksNotRead,
          &DataTotals::bytesUnpacked, &DataTotals::bytesProved, &DataTotals::pointersFollowed,
          &DataTotals::pointersUnfollowed, &DataTotals::datasetsElsewhere, &DataTotals::datasetsNotRead})
        this->*count = format::cappedSum(this->*count, more.*count);
    return *this;
}

} // namespace h5loupe::verify
