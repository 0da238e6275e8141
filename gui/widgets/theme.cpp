#include "gui/widgets/theme.h"

#include <QFontDatabase>
#include <QGuiApplication>

#include <array>

namespace h5loupe::gui
{

bool isDark(const QPalette& palette)
{
    return palette.color(QPalette::Base).lightness() < palette.color(QPalette::Text).lightness();
}

QColor toneColor(Tone tone, const QPalette& palette)
{
    constexpr std::array<QRgb, 4> onLight{0x1c64b8, 0x1d7a3c, 0x9a5b00, 0xc0262d};
    constexpr std::array<QRgb, 4> onDark{0x74b3ff, 0x6fd08c, 0xf2b84b, 0xff8585};
    return (isDark(palette) ? onDark : onLight).at(static_cast<std::size_t>(tone));
}

QIcon toneIcon(Tone tone)
{
    static const std::array<QIcon, 4> icons{QIcon(":/icons/info.svg"), QIcon(":/icons/good.svg"),
                                            QIcon(":/icons/warning.svg"), QIcon(":/icons/error.svg")};
    return icons.at(static_cast<std::size_t>(tone));
}

QColor categoryColor(int category, const QPalette& palette)
{
    constexpr std::array<QRgb, 8> colors{0x2f78c4, 0xe8962e, 0x1f9e7a, 0xc86fa5,
                                         0x6cb8e6, 0xd2552b, 0xd9c93a, 0x7a66c2};
    const QColor color(colors.at(static_cast<std::size_t>(category) % colors.size()));
    return isDark(palette) ? blend(color, Qt::white, 0.88) : color;
}

QColor blend(const QColor& color, const QColor& background, double share)
{
    const auto mix = [share](int over, int under) { return qRound(over * share + under * (1 - share)); };
    return {mix(color.red(), background.red()), mix(color.green(), background.green()),
            mix(color.blue(), background.blue())};
}

QColor mutedColor(const QPalette& palette)
{
    return blend(palette.color(QPalette::Text), palette.color(QPalette::Base), isDark(palette) ? 0.7 : 0.62);
}

QColor textColorOn(const QColor& background)
{
    return qGray(background.rgb()) > 135 ? Qt::black : Qt::white;
}

QFont fixedFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    if (const qreal size = QGuiApplication::font().pointSizeF(); size > 0)
        font.setPointSizeF(size);
    return font;
}

} // namespace h5loupe::gui
