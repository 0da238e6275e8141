#pragma once

#include "model/items/table_model.h"

namespace h5loupe::items
{

/// What the superblock says and, once there is one, the scan. `library` names the worker's libhdf5.
Table fileFacts(const session::Document& document, const QString& library);

/// One sentence on how the file's size compares with its data, and where the rest goes.
QString sizeVerdict(const scan::Scan& scan, const session::ScanDigest& digest);

} // namespace h5loupe::items
