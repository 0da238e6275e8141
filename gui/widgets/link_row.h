#pragma once

#include "model/session/location.h"

#include <QAbstractButton>

namespace h5loupe::session
{
class Navigator;
}

namespace h5loupe::gui
{

/// A button that looks like a link, and shortens its text where room is short.
class LinkButton : public QAbstractButton
{
    Q_OBJECT

public:
    explicit LinkButton(const QString& label = {}, QWidget* parent = nullptr);

    /// Shown as it is, with no mnemonic.
    void setLabel(const QString& label);
    const QString& label() const { return m_label; }

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int labelStart() const { return icon().isNull() ? 2 : 22; }

    QString m_label;
};

/// Links to locations, side by side: a breadcrumb, or the parts of an object.
class LinkRow : public QWidget
{
    Q_OBJECT

public:
    struct Link {
        QString label;
        std::function<void()> follow;
        QIcon icon;
    };

    explicit LinkRow(QString separator = {}, QWidget* parent = nullptr);

    /// The buttons are kept and reused, so the keyboard focus survives.
    void setLinks(std::vector<Link> links);

private:
    QString m_separator;
    std::vector<Link> m_links;
    std::vector<std::pair<QWidget*, LinkButton*>> m_slots;
};

/// One link for each index and heap of an object.
std::vector<LinkRow::Link> linksToParts(const std::vector<browse::ObjectPart>& parts, session::Navigator* navigator);

} // namespace h5loupe::gui
