#include "gui/picture/drawing.h"

#include <QPainter>

namespace h5loupe::gui
{
namespace
{

QImage clearImage(QSize size)
{
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    return image;
}

/// A band from top to bottom where the line is broken, and a stub where it goes on past a marked element.
void drawMarkBands(QImage& image, std::span<const picture::Pixel> pixels, const Drawing& drawing)
{
    const double ratio = drawing.pixelRatio;
    const int stubTop = std::max(image.height() - qRound((linePadding - 2) * ratio), 0);
    // A pattern does not show in one column of pixels.
    const int reach = qRound(2 * ratio);
    const auto fill = [&](picture::Mark mark, int x, int top) {
        for (int y = top; y < image.height(); ++y)
            image.setPixel(x, y, drawing.inks.marked(mark, int(x / ratio), int(y / ratio), 0));
    };
    for (int x = 0; x < image.width(); ++x) {
        const picture::Pixel& pixel = pixels[static_cast<std::size_t>(x)];
        if (pixel.exception && pixel.mark == pixel.exception) {
            fill(*pixel.exception, x, 0);
        } else if (pixel.exception) {
            for (int near = std::max(x - reach, 0); near <= std::min(x + reach, image.width() - 1); ++near)
                fill(*pixel.exception, near, stubTop);
        }
    }
}

} // namespace

QImage Drawing::image(const std::stop_token& stop) const
{
    QImage image = clearImage(size);
    picture::Raster raster(*cells, view, size.width(), size.height());
    for (int y = 0; y < size.height() && !stop.stop_requested(); ++y) {
        auto* colors = reinterpret_cast<QRgb*>(image.scanLine(y));
        const std::span<const picture::Pixel> pixels = raster.row(y);
        for (int x = 0; x < size.width(); ++x) {
            if (const picture::Pixel& pixel = pixels[static_cast<std::size_t>(x)]; pixel.mark)
                colors[x] = inks.marked(*pixel.mark, int(x / pixelRatio), int(y / pixelRatio),
                                        inks.shade(scale.shareOf(pixel.mean)));
        }
    }
    return image;
}

QImage Drawing::line() const
{
    QImage image = clearImage(size);
    picture::Raster raster(*cells, view, size.width(), 1);
    const std::span<const picture::Pixel> pixels = raster.row(0);
    drawMarkBands(image, pixels, *this);

    const double padding = linePadding * pixelRatio;
    const auto heightOf = [&](double number) {
        return padding + (1 - scale.shareOf(number)) * (size.height() - 2 * padding);
    };
    const double elementWidth = size.width() / static_cast<double>(view.columns.count);
    const double cellWidth = elementWidth * static_cast<double>(cells->columns.step);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(inks.line()), (cellWidth > 1 ? 1.4 : 1) * pixelRatio, Qt::SolidLine, Qt::RoundCap));
    painter.setBrush(QColor(inks.line()));
    if (cellWidth <= 1) {
        for (std::size_t x = 0; x < pixels.size(); ++x) {
            const picture::Pixel& pixel = pixels[x];
            if (pixel.low > pixel.high)
                continue;
            // It reaches to its neighbour, or a steep line would fall apart.
            const picture::Pixel& before = x > 0 && pixels[x - 1].low <= pixels[x - 1].high ? pixels[x - 1] : pixel;
            const double middle = static_cast<double>(x) + 0.5;
            painter.drawLine(QLineF(middle, heightOf(std::min(pixel.low, before.high)) + 0.3, middle,
                                    heightOf(std::max(pixel.high, before.low)) - 0.3));
        }
        return image;
    }
    std::optional<QPointF> last;
    for (std::size_t cell = 0; cell < cells->marks.size(); ++cell) {
        const std::uint64_t index = cells->columns.at(cell);
        if (!view.columns.contains(index) || !hasNumber(cells->marks[cell])) {
            last.reset();
            continue;
        }
        const QPointF point((static_cast<double>(index - view.columns.first) + 0.5) * elementWidth,
                            heightOf(cells->numbers[cell]));
        if (last)
            painter.drawLine(*last, point);
        if (!last || cellWidth > 8 * pixelRatio)
            painter.drawEllipse(point, 1.5 * pixelRatio, 1.5 * pixelRatio);
        last = point;
    }
    return image;
}

} // namespace h5loupe::gui
