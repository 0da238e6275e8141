#pragma once

#include <QObject>
#include <QStringList>
#include <QVariant>

namespace h5loupe::session
{

enum class AddressBase { Hex, Decimal };
enum class ColorScheme { System, Light, Dark };

/// What the window remembers between runs. The keys are listed in docs/window.md.
class Preferences : public QObject
{
    Q_OBJECT

public:
    static Preferences& instance();

    AddressBase addressBase() const { return m_addressBase; }
    void setAddressBase(AddressBase base);

    ColorScheme colorScheme() const;
    void setColorScheme(ColorScheme scheme);

    bool followsChanges() const;
    void setFollowsChanges(bool follows);

    /// The latest first.
    QStringList recentFiles() const;
    void addRecentFile(const QString& path);
    void clearRecentFiles();

    /// The saved state of a window or splitter.
    QByteArray layout(const QString& name) const;
    void setLayout(const QString& name, const QByteArray& state);

    /// Why the stored settings are neither read nor written; empty if they are.
    const QString& problem() const { return m_problem; }

signals:
    void addressBaseChanged();
    void colorSchemeChanged();
    void followsChangesChanged();
    void recentFilesChanged();

private:
    Preferences();
    QVariant value(const QString& key) const;
    void store(const QString& key, const QVariant& value);

    QString m_problem;
    /// Stands in for the stored settings while there is a problem with them.
    QVariantMap m_unsaved;
    AddressBase m_addressBase = AddressBase::Hex;
};

} // namespace h5loupe::session
