#pragma once

#include "tests/driver/window_driver.h"

namespace h5loupe::test
{

/// /dense has 2,000 links, and /grid 1,600 chunks of 10 by 10 that hold 0, 1, 2 and so on. `libver` is h5py's.
inline QString denseFile(const QString& name, const QString& libver = "latest")
{
    const QString path = scratchPath(name);
    runPython(QString(R"(
with h5py.File(path, "w", libver="%1") as f:
    f["value"] = 7
    for i in range(2000):
        f[f"dense/item_{i:04d}"] = f["value"]
    grid = f.create_dataset("grid", data=np.arange(160_000, dtype="i4").reshape(400, 400), maxshape=(None, None), chunks=(10, 10))
    grid.attrs["units"] = "counts"
)")
                  .arg(libver),
              path);
    return path;
}

/// What a Python expression gives, with the file open as `f`.
inline QString askLibrary(const QString& path, const QString& expression)
{
    return runPython("f = h5py.File(path)\nprint(" + expression + ")", path).out.trimmed();
}

inline QString hex(std::uint64_t address)
{
    return "0x" + QString::number(address, 16);
}

} // namespace h5loupe::test
