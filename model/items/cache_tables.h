#pragma once

#include "model/items/table_model.h"
#include "model/session/cache_lab.h"

namespace h5loupe::items
{

class CacheTables
{
public:
    /// A row's key is its run's number.
    static Table runs(const session::LabRuns& runs);

    /// The fields in which the runs' settings differ. A single run is set against the library's default.
    static Table differences(const session::LabRuns& runs);

    Q_DECLARE_TR_FUNCTIONS(h5loupe::items::CacheTables)
};

} // namespace h5loupe::items
