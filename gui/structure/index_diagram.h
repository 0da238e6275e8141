#pragma once

#include "gui/structure/diagram_layout.h"
#include "gui/widgets/zoom_surface.h"
#include "model/session/navigator.h"

namespace h5loupe::gui
{

/// An index as rows of nodes shaded by their fill. Each row holds the children of the open node in the row above.
class IndexDiagram : public ZoomSurface
{
    Q_OBJECT

public:
    explicit IndexDiagram(QWidget* parent = nullptr);

    const session::IndexOutline& outline() const { return m_outline; }
    void showOutline(session::IndexOutline outline, const format::StructureRef& selected);
    const format::StructureRef& selected() const { return m_selected; }

    /// The whole index, counted: it lets a row say how much of its level it shows.
    void setLevels(std::vector<browse::IndexLevel> levels);
    QStringList captionOf(std::size_t level) const;

    /// The nodes that a lookup passed.
    const std::vector<format::StructureRef>& litPath() const { return m_litPath; }
    void setLitPath(std::vector<format::StructureRef> path);

    void setDigest(session::DigestPointer digest);

    /// Each node that a traced program read gets a strip, the darker the more often. It may be null.
    void setReads(session::ReadsPointer reads);
    std::uint64_t readsOf(const browse::IndexNode& node) const;

    QRectF rectOf(std::size_t level, std::size_t node) const;

    void zoomAt(QPointF anchor, double factor) override;
    void showAll() override;

    QSize minimumSizeHint() const override { return {240, 90}; }

signals:
    void nodeChosen(const h5loupe::format::StructureRef& ref);

protected:
    void pan(QPointF distance) override;
    void choose(QPointF position) override;
    QString describe(QPointF position) const override;
    QPointF focusPoint() const override;

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// It never narrows within one index, so the nodes hold still.
    void widenGutter();
    DiagramLayout places() const;
    QRectF canvas() const;
    /// The level whose open node is the selected one.
    std::optional<std::size_t> selectedLevel() const;
    bool isLit(const browse::IndexNode& node) const;
    bool isDamaged(const browse::IndexNode& node) const;

    void paintFunnel(QPainter& painter, std::size_t level) const;
    void paintRow(QPainter& painter, std::size_t level) const;
    void paintHeat(QPainter& painter, std::size_t level, std::size_t begin, std::size_t end) const;
    void paintNode(QPainter& painter, const browse::IndexNode& node, const QRectF& box) const;
    void paintCaption(QPainter& painter, std::size_t level) const;

    session::IndexOutline m_outline;
    std::vector<browse::IndexLevel> m_levels;
    /// The width of the captions.
    int m_gutter = 0;
    format::StructureRef m_selected;
    std::vector<format::StructureRef> m_litPath;
    session::DigestPointer m_digest = std::make_shared<session::ScanDigest>();
    session::ReadsPointer m_reads;
    double m_zoom = 1;
    QPointF m_scroll;
};

} // namespace h5loupe::gui
