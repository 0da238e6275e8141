#include "model/session/display.h"

#include "model/base/text.h"
#include "model/session/preferences.h"

#include <QFile>

namespace h5loupe::session
{

QString toQt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QString nameText(std::string_view bytes)
{
    return toQt(printable(bytes));
}

QString bytesText(std::uint64_t bytes)
{
    return toQt(formatBytes(bytes));
}

QString countText(std::uint64_t count)
{
    return toQt(formatCount(count));
}

QString countOfText(std::uint64_t count, std::string_view noun)
{
    return toQt(countOf(count, noun));
}

QString percentText(std::uint64_t part, std::uint64_t whole)
{
    const double percent = whole == 0 ? 0 : 100.0 * static_cast<double>(part) / static_cast<double>(whole);
    return percent > 0 && percent < 0.5 ? QStringLiteral("<1%") : QString::number(percent, 'f', 0) + '%';
}

QString addressText(format::Address address)
{
    return phraseText(format::Phrase(address));
}

QString phraseText(const format::Phrase& phrase)
{
    return phraseText(phrase, Preferences::instance().addressBase());
}

QString phraseText(const format::Phrase& phrase, AddressBase base)
{
    return toQt(phrase.text([base](format::Address address) {
        return base == AddressBase::Decimal && address.isDefined() ? std::to_string(address.value) : toText(address);
    }));
}

std::filesystem::path toPath(const QString& path)
{
    return QFile::encodeName(path).toStdString();
}

QString fromPath(const std::filesystem::path& path)
{
    return QFile::decodeName(path.c_str());
}

} // namespace h5loupe::session
