#pragma once

class QWidget;

namespace h5loupe::gui
{

/// Makes Tab follow the layout below `root`, where by default it follows the order in which widgets were added.
void chainTabOrder(QWidget* root);

} // namespace h5loupe::gui
