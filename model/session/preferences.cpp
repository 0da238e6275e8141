#include "model/session/preferences.h"

#include "model/base/enum_names.h"

#include <QSettings>

namespace h5loupe::session
{
namespace
{

constexpr int settingsVersion = 1;
constexpr qsizetype recentFileLimit = 10;

QSettings storedSettings()
{
    return {QSettings::IniFormat, QSettings::UserScope, "h5loupe", "h5loupe"};
}

constexpr EnumNames<ColorScheme, 3> schemeNames{
    {{ColorScheme::System, "system"}, {ColorScheme::Light, "light"}, {ColorScheme::Dark, "dark"}}};

} // namespace

Preferences::Preferences()
{
    const QSettings settings = storedSettings();
    // Sections are parsed only when their keys are asked for.
    std::ignore = settings.allKeys();
    if (const int version = settings.value("version").toInt(); version > settingsVersion) {
        m_access = Access::None;
        m_problem = tr("%1 has version %2, from a newer h5loupe. It is left as it is, so settings are not remembered.")
                        .arg(settings.fileName(), QString::number(version));
    } else if (settings.status() != QSettings::NoError) {
        m_access = Access::ReadOnly;
        m_problem = tr("Not all of %1 can be read. It is left as it is, so changes to settings are not remembered.")
                        .arg(settings.fileName());
    }
    if (value("view/addresses").toString().toLower() == "decimal")
        m_addressBase = AddressBase::Decimal;
}

Preferences& Preferences::instance()
{
    static Preferences preferences;
    return preferences;
}

void Preferences::setAddressBase(AddressBase base)
{
    m_addressBase = base;
    store("view/addresses", base == AddressBase::Hex ? "hex" : "decimal");
    emit addressBaseChanged();
}

ColorScheme Preferences::colorScheme() const
{
    return valueNamed(schemeNames, value("view/colors").toString().toLower().toStdString())
        .value_or(ColorScheme::System);
}

void Preferences::setColorScheme(ColorScheme scheme)
{
    store("view/colors", QString::fromUtf8(nameIn(schemeNames, scheme)));
    emit colorSchemeChanged();
}

bool Preferences::followsChanges() const
{
    const QVariant stored = value("files/follow");
    return !stored.isValid() || stored.toBool();
}

void Preferences::setFollowsChanges(bool follows)
{
    store("files/follow", follows);
    emit followsChangesChanged();
}

QStringList Preferences::recentFiles() const
{
    return value("files/recent").toStringList().mid(0, recentFileLimit);
}

void Preferences::addRecentFile(const QString& path)
{
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    store("files/recent", paths.mid(0, recentFileLimit));
    emit recentFilesChanged();
}

void Preferences::clearRecentFiles()
{
    store("files/recent", QStringList());
    emit recentFilesChanged();
}

QByteArray Preferences::layout(const QString& name) const
{
    return value("layout/" + name).toByteArray();
}

void Preferences::setLayout(const QString& name, const QByteArray& state)
{
    store("layout/" + name, state);
}

QVariant Preferences::value(const QString& key) const
{
    return m_access == Access::None || m_unsaved.contains(key) ? m_unsaved.value(key) : storedSettings().value(key);
}

void Preferences::store(const QString& key, const QVariant& value)
{
    m_unsaved[key] = value;
    if (m_access != Access::ReadWrite)
        return;
    QSettings settings = storedSettings();
    settings.setValue("version", settingsVersion);
    for (const auto& [name, unsaved] : m_unsaved.asKeyValueRange())
        settings.setValue(name, unsaved);
    settings.sync();
    QString problem;
    if (settings.status() == QSettings::NoError)
        m_unsaved.clear();
    else
        problem = tr("%1 cannot be written, so settings are not remembered.").arg(settings.fileName());
    if (std::exchange(m_problem, problem) != problem)
        emit problemChanged();
}

} // namespace h5loupe::session
