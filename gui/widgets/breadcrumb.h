#pragma once

#include "gui/widgets/link_row.h"

namespace h5loupe::gui
{

/// The way from the root to the current object, each step a link.
class Breadcrumb : public LinkRow
{
    Q_OBJECT

public:
    explicit Breadcrumb(session::Navigator* navigator, QWidget* parent = nullptr);

    /// `within` continues the way inside the object.
    void showTrail(const std::vector<Link>& within);

private:
    session::Navigator* m_navigator;
};

} // namespace h5loupe::gui
