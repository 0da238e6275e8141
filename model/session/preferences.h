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

    /// Why settings are not being saved; empty if they are.
    const QString& problem() const { return m_problem; }

signals:
    void addressBaseChanged();
    void colorSchemeChanged();
    void followsChangesChanged();
    void recentFilesChanged();
    void problemChanged();

private:
    /// A stored file that is not wholly understood is never written, as that would drop the rest.
    enum class Access { ReadWrite, ReadOnly, None };

    Preferences();
    QVariant value(const QString& key) const;
    void store(const QString& key, const QVariant& value);

    QString m_problem;
    Access m_access = Access::ReadWrite;
    /// What could not be stored. It holds for this run.
    QVariantMap m_unsaved;
    AddressBase m_addressBase = AddressBase::Hex;
};

} // namespace h5loupe::session
