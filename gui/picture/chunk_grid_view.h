#pragma once

#include "model/picture/cells.h"

#include <QWidget>

#include <functional>
#include <memory>

namespace h5loupe::gui
{

/// The chunk map of a whole dataset, seen along two of its axes, with a count in each cell.
class ChunkGridView : public QWidget
{
    Q_OBJECT

public:
    /// `scaleTitle` stands beside the colour bar. `unit` completes a cell's tool tip, after its count.
    ChunkGridView(QString scaleTitle, QString unit, QWidget* parent = nullptr);

    void showCells(std::shared_ptr<const picture::Cells> cells, const QString& title);
    void showText(const QString& text);
    /// Null while it shows a text.
    const picture::Cells* cells() const { return m_cells.get(); }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QRect plot() const;
    QString describe(QPoint position) const;

    QString m_scaleTitle;
    QString m_unit;
    std::shared_ptr<const picture::Cells> m_cells;
    /// The title, or with no cells the text.
    QString m_text;
};

} // namespace h5loupe::gui
