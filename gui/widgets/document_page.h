#pragma once

#include "model/session/navigator.h"

#include <QWidget>

namespace h5loupe::gui
{

/// A view of the document that catches up with the selection, the scan and reloads only while it can be seen.
class DocumentPage : public QWidget
{
    Q_OBJECT

public:
    explicit DocumentPage(session::Navigator* navigator, QWidget* parent = nullptr);

protected:
    /// Called on any change; the page compares what it shows with what it should.
    virtual void refresh() = 0;
    void invalidate();

    session::Navigator* navigator() const { return m_navigator; }
    session::Document& document() const { return m_navigator->document(); }

    void showEvent(QShowEvent* event) override;

private:
    session::Navigator* m_navigator;
    session::Document::ScanState m_scanState = session::Document::ScanState::Running;
};

} // namespace h5loupe::gui
