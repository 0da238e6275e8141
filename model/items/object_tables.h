#pragma once

// The tables about one object, one index or one search.

#include "model/browse/index_tree.h"
#include "model/items/table_model.h"
#include "model/session/link_search.h"
#include "model/session/value_page.h"

namespace h5loupe::items
{

using DetailsPointer = std::shared_ptr<const browse::ObjectDetails>;

Table objectFacts(const browse::ObjectDetails& details);

/// Of a link that is not followed.
Table linkFacts(const browse::Link& link);

/// Without rows if `details` is null.
Table attributeTable(const DetailsPointer& details);

/// The first column holds the row's coordinate.
Table valueTable(const std::shared_ptr<const session::ValuePage>& page);

Table levelTable(std::vector<browse::IndexLevel> levels);

Table matchTable(const std::shared_ptr<const session::LinkMatches>& found);

} // namespace h5loupe::items
