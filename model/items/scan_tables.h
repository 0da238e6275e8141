#pragma once

// The tables that list what a scan found. Given no scan, each has its columns and no rows.

#include "model/items/table_model.h"

namespace h5loupe::items
{

enum IndexColumn { IndexOwner, IndexRole, IndexForm, IndexDepth, IndexRecords, IndexBytes, IndexAddress };

/// Keyed by the address of the index's top. `filter` is looked for in the owner's path, the role and the form.
Table indexTable(const session::ScanPointer& scan, const QString& filter = {},
                 std::optional<index::IndexForm> form = {});

enum SizeColumn {
    SizeObject,
    SizeTotal,
    SizeData,
    SizeHeader,
    SizeIndex,
    SizeHeap,
    SizeChunks,
    SizePacking,
    SizeOverhead
};

/// Keyed by the address of the object's header.
Table objectSizeTable(const session::ScanPointer& scan);

/// Bytes by kind of structure.
Table kindTable(const session::ScanPointer& scan);

} // namespace h5loupe::items
