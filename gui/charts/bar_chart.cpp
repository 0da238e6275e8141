#include "gui/charts/bar_chart.h"

#include "gui/widgets/theme.h"

#include <QBarCategoryAxis>
#include <QBarSeries>
#include <QBarSet>
#include <QCategoryAxis>
#include <QChart>
#include <QHorizontalBarSeries>
#include <QHorizontalStackedBarSeries>
#include <QKeyEvent>
#include <QPainter>

#include <algorithm>
#include <array>

namespace h5loupe::gui
{
namespace
{

/// The share of a category's room that its bars take.
constexpr double barGroupWidth = 0.84;

/// The axis drops a label that it already has.
QStringList distinctLabels(const QStringList& categories)
{
    QStringList labels;
    for (const QString& category : categories) {
        QString label = category.toHtmlEscaped();
        while (label.isEmpty() || labels.contains(label))
            label += QChar(0x200b);
        labels += label;
    }
    return labels;
}

} // namespace

BarChart::BarChart(QWidget* parent, Qt::Orientation orientation) : Chart(parent), m_orientation(orientation)
{
    // Qt Charts gives the names of the rows at most two fifths of the width, and lets longer ones run off to the left.
    if (orientation == Qt::Horizontal)
        chart().setMargins(chart().margins() + QMargins(10, 0, -10, 0));
    setValueAxis({.isWhole = true});
}

void BarChart::setBars(Bars bars)
{
    for (BarSeries& series : bars.series)
        series.values.resize(static_cast<std::size_t>(bars.categories.size()));
    if (bars == m_bars)
        return;
    // The selection follows its category to another row.
    if (m_selected && bars.categories != m_bars.categories)
        m_selected->category = static_cast<int>(bars.categories.indexOf(m_bars.categories[m_selected->category]));
    if (m_selected && (m_selected->category < 0 || bars.series.size() != m_bars.series.size()))
        m_selected.reset();
    m_bars = std::move(bars);
    refresh();
}

void BarChart::setStacked()
{
    m_isStacked = true;
    refresh();
}

QRectF BarChart::barRect(int category, int series) const
{
    const QRectF plot = chart().plotArea();
    const auto along = [this](double value) {
        return (m_scale.position(value) - m_scale.start()) / (m_scale.end() - m_scale.start());
    };
    const double base = baseOf({category, series});
    const double length = along(base + valueOf({category, series})) - along(base);
    const auto rows = static_cast<double>(m_rows);
    const double thickness = barGroupWidth / rows / (m_isStacked ? 1 : static_cast<double>(m_bars.series.size()));
    const double start = (category + (1 - barGroupWidth) / 2) / rows + (m_isStacked ? 0 : series * thickness);
    if (m_orientation == Qt::Horizontal) {
        return {plot.left() + along(base) * plot.width(), plot.top() + start * plot.height(), length * plot.width(),
                thickness * plot.height()};
    }
    return {plot.left() + start * plot.width(), plot.bottom() - length * plot.height(), thickness * plot.width(),
            length * plot.height()};
}

void BarChart::clearSelection()
{
    select({});
}

bool BarChart::isEmpty() const
{
    return visibleBars().empty();
}

QString BarChart::toText() const
{
    QString text;
    for (const BarSeries& series : m_bars.series)
        text += '\t' + series.name;
    for (int category = 0; category < m_bars.categories.size(); ++category) {
        text += '\n' + m_bars.categories[category];
        for (const BarSeries& series : m_bars.series)
            text += '\t' + QString::number(series.values[category], 'g', 15);
    }
    return text + '\n';
}

void BarChart::populate()
{
    std::vector<double> values;
    for (const Bar bar : visibleBars())
        values.push_back(baseOf(bar) + valueOf(bar));
    m_scale = scaleFor(valueAxis(), values, m_orientation);
    const int line = fontMetrics().height();
    m_rows = std::max<qsizetype>(m_bars.categories.size(), m_isStacked ? (height() - 4 * line) / (2 * line) : 0);

    const bool isUpright = m_orientation == Qt::Vertical;
    QAbstractBarSeries* drawn = makeSeries();
    chart().addSeries(drawn);
    chart().legend()->setVisible(!std::ranges::all_of(m_bars.series, &QString::isEmpty, &BarSeries::name));
    chart().legend()->setReverseMarkers(!isUpright && !m_isStacked);

    auto* categories = new QBarCategoryAxis;
    QStringList labels = distinctLabels(m_bars.categories + QStringList(m_rows - m_bars.categories.size(), QString()));
    if (!isUpright)
        std::ranges::reverse(labels);
    categories->append(labels);
    categories->setGridLineVisible(false);
    categories->setTruncateLabels(false);
    categories->setVisible(!m_bars.categories.isEmpty());
    categories->setLineVisible(!m_isStacked && !m_bars.categories.isEmpty());
    chart().addAxis(categories, isUpright ? Qt::AlignBottom : Qt::AlignLeft);
    drawn->attachAxis(categories);
    QCategoryAxis* numbers = addNumberAxis(valueAxis(), m_scale, isUpright ? Qt::AlignLeft : Qt::AlignBottom);
    drawn->attachAxis(numbers);
    numbers->setRange(m_scale.start(), m_scale.end());
    // Each stack says its own length, so an axis is needed only to show that the scale is not linear.
    if (m_isStacked && !valueAxis().isLogarithmic)
        numbers->hide();
}

QAbstractBarSeries* BarChart::makeSeries() const
{
    const bool isUpright = m_orientation == Qt::Vertical;
    QAbstractBarSeries* drawn = nullptr;
    if (isUpright)
        drawn = new QBarSeries;
    else if (m_isStacked)
        drawn = new QHorizontalStackedBarSeries;
    else
        drawn = new QHorizontalBarSeries;
    drawn->setBarWidth(barGroupWidth);
    // Qt Charts lays bars down from the bottom up, and cannot reverse a category axis.
    for (int series = 0; series < std::ssize(m_bars.series); ++series) {
        QList<double> lengths(m_rows);
        for (int category = 0; category < m_bars.categories.size(); ++category) {
            const double base = baseOf({category, series});
            lengths[isUpright ? category : m_rows - 1 - category] =
                m_scale.position(base + valueOf({category, series})) - (base > 0 ? m_scale.position(base) : 0);
        }
        auto* set = new QBarSet(m_bars.series[series].name.toHtmlEscaped());
        set->append(lengths);
        set->setColor(colourOf(series));
        set->setBorderColor(m_isStacked ? palette().color(QPalette::Base) : QColor(Qt::transparent));
        drawn->insert(isUpright || m_isStacked ? drawn->count() : 0, set);
    }
    return drawn;
}

void BarChart::paintOverlay(QPainter& painter) const
{
    painter.setFont(chart().legend()->font());
    if (m_isStacked)
        paintStackValues(painter);
    else
        paintValues(painter);
    if (m_selected) {
        painter.setPen(QPen(palette().text(), 1.5));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(barRect(m_selected->category, m_selected->series).adjusted(-1, -1, 1, 1));
    }
}

void BarChart::paintStackValues(QPainter& painter) const
{
    const auto seriesCount = static_cast<int>(m_bars.series.size());
    for (int category = 0; category < m_bars.categories.size(); ++category) {
        const double sum = baseOf({category, seriesCount});
        QRectF shape;
        for (int series = 0; series < seriesCount; ++series) {
            shape = barRect(category, series);
            const double value = valueOf({category, series});
            const QString label = valueAxis().label(value);
            painter.setPen(textColorOn(colourOf(series)));
            if (value > 0 && value < sum && painter.fontMetrics().horizontalAdvance(label) + 6 < shape.width())
                painter.drawText(shape, int{Qt::AlignCenter} | int{Qt::TextDontClip}, label);
        }
        const QString label = sum > 0 ? valueAxis().label(sum) : tr("none");
        shape.moveLeft(std::min(shape.right() + 4, width() - 1.0 - painter.fontMetrics().horizontalAdvance(label)));
        shape.setRight(width());
        painter.setPen(sum > 0 ? palette().color(QPalette::Text) : mutedColor(palette()));
        painter.drawText(shape, int{Qt::AlignVCenter} | int{Qt::TextDontClip}, label);
    }
}

void BarChart::paintValues(QPainter& painter) const
{
    std::vector<Bar> bars = visibleBars();
    // A label is left out where it would touch a larger bar or that bar's label, and so might be misread.
    std::ranges::stable_sort(bars, std::greater(), [this](Bar bar) { return valueOf(bar); });
    std::vector<QRectF> taken;
    for (const Bar bar : bars) {
        const QRectF shape = barRect(bar.category, bar.series);
        const QString label = valueAxis().label(valueOf(bar));
        QRectF place({}, QFontMetricsF(painter.font()).size(0, label));
        place.moveCenter(m_orientation == Qt::Vertical
                             ? QPointF(shape.center().x(), shape.top() - place.height() / 2 - 1)
                             : QPointF(shape.right() + place.width() / 2 + 4, shape.center().y()));
        place.moveRight(std::min(place.right(), width() - 1.0));
        if (std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(place); })) {
            painter.drawText(place, int{Qt::AlignCenter} | int{Qt::TextDontClip}, label);
            taken.push_back(place.adjusted(-4, 0, 4, 0));
        }
        taken.push_back(shape);
    }
}

QString BarChart::toolTipAt(QPointF position) const
{
    const auto bar = barAt(position);
    if (!bar)
        return {};
    QString text = m_bars.details.value(bar->category, m_bars.categories[bar->category]);
    for (const BarSeries& series : m_bars.series) {
        const QString value = valueAxis().label(series.values[bar->category]);
        text += '\n' + (series.name.isEmpty() ? value : tr("%1: %2").arg(series.name, value));
    }
    return text;
}

void BarChart::mousePressEvent(QMouseEvent* event)
{
    const auto bar = barAt(event->position());
    if (event->button() != Qt::LeftButton || !bar || (m_isStacked && valueOf(*bar) == 0))
        return;
    select(bar);
    emit barClicked(bar->category, bar->series);
}

void BarChart::keyPressEvent(QKeyEvent* event)
{
    const std::vector<Bar> bars = visibleBars();
    const int key = event->key();
    if (!bars.empty() && (key == Qt::Key_Right || key == Qt::Key_Down)) {
        const auto next = m_selected ? std::ranges::upper_bound(bars, *m_selected) : bars.begin();
        select(next == bars.end() ? bars.front() : *next);
    } else if (!bars.empty() && (key == Qt::Key_Left || key == Qt::Key_Up)) {
        const auto after = m_selected ? std::ranges::lower_bound(bars, *m_selected) : bars.end();
        select(after == bars.begin() ? bars.back() : *std::prev(after));
    } else if (m_selected && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)) {
        emit barClicked(m_selected->category, m_selected->series);
    } else {
        Chart::keyPressEvent(event);
    }
}

double BarChart::valueOf(Bar bar) const
{
    return m_bars.series[bar.series].values[bar.category];
}

double BarChart::baseOf(Bar bar) const
{
    double sum = 0;
    for (int series = 0; m_isStacked && series < bar.series; ++series)
        sum += valueOf({bar.category, series});
    return sum;
}

QColor BarChart::colourOf(int series) const
{
    if (m_bars.series[series].isFault)
        return toneColor(Tone::Error, palette());
    // The second colour of the series is too close to that of a fault.
    constexpr std::array stackOrder{0, 4, 2, 3, 5};
    const bool isAmberFirst = m_isStacked && !isDark(palette());
    return seriesColour(isAmberFirst ? stackOrder.at(series % stackOrder.size()) : series);
}

std::vector<BarChart::Bar> BarChart::visibleBars() const
{
    std::vector<Bar> bars;
    for (int category = 0; category < m_bars.categories.size(); ++category) {
        for (int series = 0; series < std::ssize(m_bars.series); ++series) {
            if (valueOf({category, series}) > 0)
                bars.push_back({category, series});
        }
    }
    return bars;
}

std::optional<BarChart::Bar> BarChart::barAt(QPointF position) const
{
    // A whole category's room counts, as a short or thin bar is hard to hit.
    const QRectF plot = chart().plotArea();
    if (!plot.contains(position) || m_bars.series.empty())
        return std::nullopt;
    const bool isUpright = m_orientation == Qt::Vertical;
    const QPointF inside = position - plot.topLeft();
    const double along = isUpright ? inside.x() / plot.width() : inside.y() / plot.height();
    Bar nearest{static_cast<int>(along * static_cast<double>(m_rows))};
    if (nearest.category >= m_bars.categories.size())
        return std::nullopt;
    double shortest = HUGE_VAL;
    for (int series = 0; series < std::ssize(m_bars.series); ++series) {
        const QRectF shape = barRect(nearest.category, series);
        const double distance = isUpright || m_isStacked
                                    ? std::max(shape.left() - position.x(), position.x() - shape.right())
                                    : std::abs(shape.center().y() - position.y());
        if (valueOf({nearest.category, series}) > 0 && distance < shortest) {
            shortest = distance;
            nearest.series = series;
        }
    }
    return nearest;
}

void BarChart::select(std::optional<Bar> bar)
{
    m_selected = bar;
    chart().update();
}

} // namespace h5loupe::gui
