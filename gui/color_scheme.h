#pragma once

namespace h5loupe::gui
{

/// Gives the application the palette that the preferences name, now and whenever they change.
void followColorScheme();

} // namespace h5loupe::gui
