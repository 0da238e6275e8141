#pragma once

#include "model/cache/config.h"
#include "tests/support/test.h"

#include <QFile>

namespace h5loupe::test
{

/// 300 datasets with attributes under /small, and 2,500 chunks of 64 bytes in /grid.
inline QString smallFile()
{
    static const QString path = scratchPath("small.h5");
    if (!QFile::exists(path)) {
        runPython(R"(
with h5py.File(path, "w") as f:
    for i in range(300):
        f[f"small/item_{i}"] = i
        f[f"small/item_{i}"].attrs.update(unit="metre", scale=[1.0, 2.0])
    f.create_dataset("grid", data=np.ones((200, 200), "i4"), chunks=(4, 4))
    f.create_dataset("unwritten", (100,), "i4", chunks=(10,))
    f.create_group("empty")
    f["view/grid"], f["view/up"] = f["grid"], f["/"]
    f["outside"] = h5py.ExternalLink("missing.h5", "/")
)",
                  path);
    }
    return path;
}

/// The old-style group /catalogue, whose name heap is larger than the default cache's 32 MiB.
inline QString longNamesFile()
{
    static const QString path = scratchPath("long_names.h5");
    if (!QFile::exists(path)) {
        runPython(R"(
with h5py.File(path, "w", libver="earliest") as f:
    config = f.id.get_mdc_config()
    config.set_initial_size = True
    config.max_size = config.min_size = config.initial_size = 128 << 20
    f.id.set_mdc_config(config)
    group = f.create_group("catalogue")
    for i in range(850):
        group.create_dataset(str(i).ljust(40_000, "n"), data=i)
)",
                  path);
    }
    return path;
}

/// Valid, with every field that can be read back away from its default.
inline cache::Config unusualConfig()
{
    using namespace cache;
    return {.reportsResizes = true,
            .initialSize = 3 * mebibyte + 1,
            .minCleanFraction = 0.123456789,
            .maxSize = 100 * mebibyte,
            .minSize = 1536 * kibibyte,
            .epochLength = 1234,
            .increaseMode = IncreaseMode::Off,
            .lowerThreshold = 0.7,
            .increment = 3,
            .appliesMaxIncrement = false,
            .maxIncrement = 5000 * mebibyte,
            .flashMode = FlashMode::Off,
            .flashMultiple = 2.2,
            .flashThreshold = 0.4,
            .decreaseMode = DecreaseMode::Threshold,
            .upperThreshold = 0.9995,
            .decrement = 1e-07,
            .appliesMaxDecrement = false,
            .maxDecrement = 77,
            .epochsBeforeEviction = 9,
            .appliesEmptyReserve = false,
            .emptyReserve = 0.3};
}

} // namespace h5loupe::test
