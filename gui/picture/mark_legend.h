#pragma once

#include "gui/picture/inks.h"

#include <QWidget>

class QLabel;

namespace h5loupe::gui
{

/// One line under a picture or a map: a caption, and the pattern and count of each mark that it has.
class MarkLegend : public QWidget
{
    Q_OBJECT

public:
    explicit MarkLegend(Ramp ramp, QWidget* parent = nullptr);

    /// Plain cells are listed only if they are given a name.
    void showCounts(const picture::Cells* cells, const QString& caption, const QString& plainName = {});

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Entry {
        picture::Mark mark;
        QLabel* swatch;
        QLabel* text;
        QString name;
        std::uint64_t count = 0;
    };

    void paintSwatches();
    void fitTexts();

    Ramp m_ramp;
    QLabel* m_caption;
    std::vector<Entry> m_entries;
};

} // namespace h5loupe::gui
