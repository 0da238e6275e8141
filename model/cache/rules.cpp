#include "model/cache/rules.h"

#include "model/base/text.h"
#include "model/base/typed_number.h"
#include "model/cache/value_text.h"

#include <fmt/format.h>

#include <cmath>

namespace h5loupe::cache
{
namespace
{

bool resizes(const Config& config)
{
    return config.increaseMode != IncreaseMode::Off || config.flashMode != FlashMode::Off ||
           config.decreaseMode != DecreaseMode::Off;
}

bool thresholdsMustBeOrdered(const Config& config)
{
    return findField("lower_hr_threshold")->appliesTo(config) && findField("upper_hr_threshold")->appliesTo(config);
}

Range rangeOf(const Field& field, const Config& config)
{
    if (field.name == "initial_size")
        return {static_cast<double>(config.minSize), static_cast<double>(config.maxSize)};
    if (field.name == "min_size")
        return {field.range.least, static_cast<double>(config.maxSize)};
    // libhdf5 forgets the lower end in this mode.
    if (field.name == "upper_hr_threshold" && config.decreaseMode == DecreaseMode::Threshold)
        return {.most = 1};
    return field.range;
}

/// What the range applies to: the number, or the length of a name.
double magnitudeOf(const Value& value)
{
    const auto magnitude = []<typename Type>(const Type& held) {
        if constexpr (std::is_same_v<Type, std::string>)
            return static_cast<double>(held.size());
        else if constexpr (std::is_same_v<Type, Unset>)
            return 0.0;
        else
            return static_cast<double>(held);
    };
    return std::visit(magnitude, value);
}

std::string sizeRange(const Field& field, const Config& config)
{
    if (field.name == "initial_size")
        return fmt::format("{} to {}", exactSize(config.minSize), exactSize(config.maxSize));
    if (std::isinf(field.range.most))
        return "any size";
    const auto least = static_cast<std::uint64_t>(field.range.least);
    const auto most = field.name == "min_size" ? config.maxSize : static_cast<std::uint64_t>(field.range.most);
    return least == 0 ? "at most " + exactSize(most) : fmt::format("{} to {}", exactSize(least), exactSize(most));
}

/// A sentence if the field breaks a rule.
std::string complaintAbout(const Field& field, const Config& config)
{
    const Value value = field.valueIn(config);
    const double magnitude = magnitudeOf(value);
    const auto mustBe = [&](std::string_view wanted) {
        return fmt::format("{} is {}; it must be {}.", field.name, valueText(field, value), wanted);
    };
    if (!std::isfinite(magnitude))
        return mustBe("a finite number");
    if (!field.appliesTo(config) || !field.isSetIn(config))
        return {};

    const Range range = rangeOf(field, config);
    const bool isInRange = magnitude >= range.least && magnitude <= range.most;
    if (field.kind() == Kind::Text) {
        if (config.traceFileName.find('\0') != std::string::npos)
            return "trace_file_name holds a zero byte, where libhdf5 would cut it short.";
        return isInRange ? ""
                         : fmt::format("trace_file_name has {}; open_trace_file needs a name of {}.",
                                       countOf(config.traceFileName.size(), "byte"), allowedRange(field, config));
    }
    if (!isInRange && field.name == "initial_size")
        return mustBe(fmt::format("between min_size and max_size ({})", allowedRange(field, config)));
    if (!isInRange && field.name == "min_size")
        return mustBe(fmt::format("between 1 KiB and max_size ({})", exactSize(config.maxSize)));
    if (!isInRange)
        return mustBe(allowedRange(field, config));
    if (field.name == "evictions_enabled" && !config.evictionsEnabled && resizes(config))
        return mustBe("true unless incr_mode, flash_incr_mode and decr_mode are all off");
    if (field.name == "lower_hr_threshold" && thresholdsMustBeOrdered(config) &&
        config.lowerThreshold >= config.upperThreshold)
        return mustBe(fmt::format("below upper_hr_threshold ({})", config.upperThreshold));
    return {};
}

} // namespace

std::vector<Remark> brokenRules(const Config& config)
{
    std::vector<Remark> broken;
    for (const Field& field : fields()) {
        if (std::string message = complaintAbout(field, config); !message.empty())
            broken.push_back({std::string(field.name), std::move(message), allowedRange(field, config)});
    }
    return broken;
}

std::vector<Remark> inertSettings(const Config& config)
{
    if (config.minSize == config.maxSize && resizes(config))
        return {{"min_size", "min_size equals max_size, so the settings for growth and shrinking have no effect."}};

    struct InertValue {
        std::string_view field;
        double value;
        std::string_view consequence;
    };
    constexpr std::string_view neverGrows = "a low hit rate never makes the cache grow";
    constexpr std::string_view neverShrinks = "the cache never shrinks";
    constexpr std::array<InertValue, 7> inertValues{{{"lower_hr_threshold", 0, neverGrows},
                                                     {"increment", 1, neverGrows},
                                                     {"max_increment", 0, neverGrows},
                                                     {"upper_hr_threshold", 1, neverShrinks},
                                                     {"decrement", 1, neverShrinks},
                                                     {"max_decrement", 0, neverShrinks},
                                                     {"empty_reserve", 1, neverShrinks}}};
    std::vector<Remark> notes;
    for (const auto& [name, value, consequence] : inertValues) {
        const Field& field = *findField(name);
        if (field.appliesTo(config) && magnitudeOf(field.valueIn(config)) == value)
            notes.push_back({std::string(name), fmt::format("{} is {}, so {}.", name, value, consequence)});
    }
    return notes;
}

std::string allowedRange(const Field& field, const Config& config)
{
    const Range range = rangeOf(field, config);
    switch (field.kind()) {
    case Kind::Flag:
        return field.name == "evictions_enabled" && resizes(config) ? "true while resizing" : "";
    case Kind::Size:
        return sizeRange(field, config);
    case Kind::Text:
        return fmt::format("{} to {} bytes", range.least, range.most);
    case Kind::Integer:
    case Kind::Mode:
        if (range.least == range.most)
            return fmt::format("{}", range.most);
        return fmt::format("{} to {}", range.least, formatCount(static_cast<std::uint64_t>(range.most)));
    default:
        if (field.name == "lower_hr_threshold" && thresholdsMustBeOrdered(config) && config.upperThreshold <= 1)
            return fmt::format("0 to below {}", config.upperThreshold);
        if (std::isinf(range.least))
            return fmt::format("at most {}", range.most);
        if (std::isinf(range.most))
            return fmt::format("at least {}", range.least);
        return fmt::format("{} to {}", range.least, range.most);
    }
}

std::string joined(const std::vector<Remark>& remarks)
{
    std::string text;
    for (const Remark& remark : remarks)
        text += (text.empty() ? "" : " ") + remark.message;
    return text;
}

} // namespace h5loupe::cache
