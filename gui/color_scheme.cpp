#include "gui/color_scheme.h"

#include "gui/widgets/theme.h"
#include "model/session/preferences.h"

#include <QApplication>
#include <QStyle>

namespace h5loupe::gui
{
namespace
{

struct SchemeColors {
    QColor window;
    QColor button;
    QColor base;
    QColor text;
};

QPalette paletteOf(const SchemeColors& colors)
{
    QPalette palette(colors.button, colors.window);
    palette.setColor(QPalette::Base, colors.base);
    palette.setColor(QPalette::AlternateBase, blend(colors.text, colors.base, 0.035));
    palette.setColor(QPalette::Mid, blend(colors.text, colors.window, 0.25));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, blend(colors.text, colors.window, 0.4));
    }
    palette.setColor(QPalette::Disabled, QPalette::Base, colors.window);
    palette.setColor(QPalette::Highlight, QColor(0x2f78c4));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, toneColor(Tone::Info, palette));
    return palette;
}

void applyColorScheme()
{
    static const QString systemStyle = QApplication::style()->name();
    const session::ColorScheme scheme = session::Preferences::instance().colorScheme();
    // Only Fusion is sure to paint with the palette it is given.
    const QString style = scheme == session::ColorScheme::System ? systemStyle : "fusion";
    if (QApplication::style()->name() != style)
        QApplication::setStyle(style);
    QPalette palette;
    palette.setResolveMask(0);
    QApplication::setPalette(palette);
    if (scheme == session::ColorScheme::Light)
        palette = paletteOf({0xf1f2f4, 0xf1f2f4, Qt::white, 0x1d2024});
    else if (scheme == session::ColorScheme::Dark)
        palette = paletteOf({0x2b2e33, 0x2a2d32, 0x1d1f23, 0xe4e6ea});
    // Notes are set in this colour, and the usual one is too faint to read at length.
    palette.setColor(QPalette::PlaceholderText,
                     mutedColor(scheme == session::ColorScheme::System ? QApplication::palette() : palette));
    QApplication::setPalette(palette);
}

} // namespace

void followColorScheme()
{
    applyColorScheme();
    QObject::connect(&session::Preferences::instance(), &session::Preferences::colorSchemeChanged, qApp,
                     applyColorScheme);
}

} // namespace h5loupe::gui
