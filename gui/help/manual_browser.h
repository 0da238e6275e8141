#pragma once

#include <QTextBrowser>

namespace h5loupe::gui
{

/// One page of the manual, from the program's resources.
class ManualBrowser : public QTextBrowser
{
    Q_OBJECT

public:
    explicit ManualBrowser(QWidget* parent = nullptr);

    /// By its file in docs/, perhaps with an anchor: "window.md#keys".
    static QUrl urlOf(const QString& page) { return {"qrc:/manual/" + page}; }
    static QString textOf(const QString& page);

protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void dressPage();
    void fitImages();
};

} // namespace h5loupe::gui
