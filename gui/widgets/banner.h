#pragma once

#include "gui/widgets/theme.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace h5loupe::gui
{

/// A tinted strip with an icon, a plain message and perhaps buttons. It is hidden while it has no message.
class Banner : public QWidget
{
    Q_OBJECT

public:
    explicit Banner(QWidget* parent = nullptr);

    /// An empty text hides the banner.
    void showMessage(Tone tone, const QString& text);
    void clear() { showMessage(m_tone, {}); }
    QString text() const;

    QPushButton* addButton(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone = Tone::Info;
    QLabel* m_icon;
    QLabel* m_text;
};

} // namespace h5loupe::gui
