#pragma once

class QTreeView;

namespace h5loupe::gui
{

/// Keeps the first column as wide as the names in sight need, while leaving `charactersLeft` for the others. It stops
/// once the user has set a width.
void fitFirstColumn(QTreeView* tree, int charactersLeft);

} // namespace h5loupe::gui
