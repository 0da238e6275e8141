#pragma once

#include "model/session/document.h"

#include <QWidget>

namespace h5loupe::gui
{

QColor familyColor(format::Family family, const QPalette& palette);

/// The file's bytes by family, as one bar with a legend below it. The legend also serves the space map.
class SpaceBar : public QWidget
{
    Q_OBJECT

public:
    enum class Form { BarAndLegend, LegendOnly };

    explicit SpaceBar(Form form = Form::BarAndLegend, QWidget* parent = nullptr);

    void showScan(const session::ScanPointer& scan, const session::DigestPointer& digest);

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {400, heightForWidth(width())}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Part {
        /// Nothing for the user block.
        std::optional<format::Family> family;
        std::uint64_t bytes = 0;
        QString label;
    };

    /// One place a part.
    std::vector<QRect> legendPlaces(int width) const;

    int m_barHeight;
    std::vector<Part> m_parts;
    std::uint64_t m_total = 0;
};

} // namespace h5loupe::gui
