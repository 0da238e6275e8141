#pragma once

#include "model/browse/index_tree.h"

#include <memory>

namespace h5loupe::session
{

/// The part of an index that the diagram shows: the top, and below it the children of one node of each level.
/// However large the index, that is only its depth times its fan-out.
struct IndexOutline {
    struct Level {
        std::shared_ptr<const std::vector<browse::IndexNode>> nodes;
        /// The node whose children make the next level.
        std::size_t open = 0;

        const browse::IndexNode& openNode() const { return (*nodes)[open]; }
    };

    /// What the levels were read from.
    std::shared_ptr<const format::File> file;
    std::vector<Level> levels;

    /// The nodes from the top down to `node`; empty if it is not shown.
    std::vector<format::StructureRef> pathTo(const format::StructureRef& node) const;
};

/// Opens the nodes of `path`, which starts at the top, and from there on those that were open in `previous`, or else
/// the first. Levels of `previous` that still hold are not read again.
IndexOutline readOutline(const std::shared_ptr<const format::File>& file, const std::vector<format::StructureRef>& path,
                         const IndexOutline& previous, const std::stop_token& stop);

} // namespace h5loupe::session
