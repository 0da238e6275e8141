#include "tests/monitor/fixtures.h"

namespace h5loupe::test
{
namespace
{

QString copyOfGenerated(const QString& original, const QString& script, const QString& name)
{
    if (!QFile::exists(scratchPath(original)))
        runPython(script, scratchPath(original));
    writeFile(scratchPath(name), readFile(scratchPath(original)));
    return scratchPath(name);
}

} // namespace

QString fileOfAllKinds(const QString& name)
{
    return copyOfGenerated("all-kinds.original", R"(
with h5py.File(path, 'w', libver=('v110', 'v110')) as f:
    array = f.create_dataset('array', (1000,), 'i4', maxshape=(None,), chunks=(1,))
    paged = f.create_dataset('paged', (200000,), 'i4', maxshape=(None,), chunks=(1,))
    fixed = f.create_dataset('fixed', (3000,), 'i4', chunks=(1,))
    tree = f.create_dataset('tree', (30, 30), 'i4', maxshape=(None, None), chunks=(1, 1))
    array[:] = tree[:] = paged[-1] = fixed[-1] = 1
    for n in range(6):
        f.attrs['overflows the header %d' % n] = np.arange(40)
    dense = f.create_group('dense')
    for n in range(400):
        dense['member %04d' % n] = n
)",
                           name);
}

QString smallExtensibleFile(const QString& name, bool hasTree)
{
    const QString script = R"(
with h5py.File(path, 'w', libver=('v110', 'v110')) as f:
    f.create_dataset('rows', data=np.ones((20, 4)), maxshape=(None, %1), chunks=(1, 4))
)";
    return copyOfGenerated(hasTree ? "tree.original" : "array.original", script.arg(hasTree ? "None" : "4"), name);
}

void flipByte(const QString& path, qint64 offset)
{
    QFile file(path);
    char byte = 0;
    if (!file.open(QIODevice::ReadWrite | QIODevice::Unbuffered) || !file.seek(offset) || !file.getChar(&byte) ||
        !file.seek(offset) || !file.putChar(static_cast<char>(~byte)))
        qFatal("Cannot flip a byte of %s", qPrintable(path));
}

void startPython(QProcess& process, const QString& script, const QString& path)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("HDF5_USE_FILE_LOCKING", "TRUE");
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    process.start(pythonPath(), {"-u", "-c", "import h5py, sys, time\npath = sys.argv[1]\n" + script, path});
}

QByteArray nextLine(QProcess& process)
{
    while (!process.canReadLine() && process.waitForReadyRead(60'000)) {
    }
    return process.readLine().trimmed();
}

} // namespace h5loupe::test
