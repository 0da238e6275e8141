// How the window lists a finding, tells of it, and acts on it.

#pragma once

#include "model/items/table_model.h"

#include <bitset>

namespace h5loupe::items
{

enum FindingColumn { FindingName, FindingObject, FindingLost, FindingRemedy };

/// `severities` is indexed by Severity. Given no scan, it has its columns and no rows.
Table findingTable(const session::ScanPointer& scan, std::bitset<3> severities);

/// The view that shows a finding best.
session::Location destinationOf(const diagnosis::Finding& finding);
/// For a button: "Save a rechunked copy…".
QString actionText(const diagnosis::Action& action);
/// The message, the remedy, the code, and what is lost.
QString findingDetails(const diagnosis::Finding& finding);

} // namespace h5loupe::items
