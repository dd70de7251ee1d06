//! Currency codes, and the words that say which currency a shared sign stands for.

/// ISO 4217, in order. One that `units` has a row for is that unit.
pub const CODES: &[&str] = &[
    "AED", "AFN", "ALL", "AMD", "ANG", "AOA", "ARS", "AUD", "AWG", "AZN", "BAM", "BBD", "BDT", "BGN", "BHD", "BIF",
    "BMD", "BND", "BOB", "BOV", "BRL", "BSD", "BTN", "BWP", "BYN", "BZD", "CAD", "CDF", "CHE", "CHF", "CHW", "CLF",
    "CLP", "CNY", "COP", "COU", "CRC", "CUC", "CUP", "CVE", "CZK", "DJF", "DKK", "DOP", "DZD", "EGP", "ERN", "ETB",
    "EUR", "FJD", "FKP", "GBP", "GEL", "GHS", "GIP", "GMD", "GNF", "GTQ", "GYD", "HKD", "HNL", "HRK", "HTG", "HUF",
    "IDR", "ILS", "INR", "IQD", "IRR", "ISK", "JMD", "JOD", "JPY", "KES", "KGS", "KHR", "KMF", "KPW", "KRW", "KWD",
    "KYD", "KZT", "LAK", "LBP", "LKR", "LRD", "LSL", "LYD", "MAD", "MDL", "MGA", "MKD", "MMK", "MNT", "MOP", "MRU",
    "MUR", "MVR", "MWK", "MXN", "MXV", "MYR", "MZN", "NAD", "NGN", "NIO", "NOK", "NPR", "NZD", "OMR", "PAB", "PEN",
    "PGK", "PHP", "PKR", "PLN", "PYG", "QAR", "RON", "RSD", "RUB", "RWF", "SAR", "SBD", "SCR", "SDG", "SEK", "SGD",
    "SHP", "SLE", "SLL", "SOS", "SRD", "SSP", "STN", "SVC", "SYP", "SZL", "THB", "TJS", "TMT", "TND", "TOP", "TRY",
    "TTD", "TWD", "TZS", "UAH", "UGX", "USD", "USN", "UYI", "UYU", "UYW", "UZS", "VED", "VES", "VND", "VUV", "WST",
    "XAF", "XCD", "XOF", "XPF", "YER", "ZAR", "ZMW", "ZWL",
];

/// These are also words or products, so they count only with a magnitude: "AMD 5 billion", but not "AMD 7950".
pub const WORD_LIKE_CODES: &str =
    "all amd ang bam bob bsd che cop cup dop ern gel mad mop nad nio pen php ron sar sdg sos svc top try";

/// A currency that shares the sign of another.
pub struct Namesake {
    /// The currency that the sign means when nothing says otherwise.
    pub usual: &'static str,
    pub unit: &'static str,
    /// Phrases, apart by `|`, that declare it for a whole text.
    pub declarations: &'static str,
    /// Phrases that only suggest it.
    pub hints: &'static str,
}

const fn dollar(unit: &'static str, declarations: &'static str, hints: &'static str) -> Namesake {
    Namesake { usual: "USD", unit, declarations, hints }
}

pub const NAMESAKES: &[Namesake] = &[
    dollar("USD", "in US dollars|in U.S. dollars|in USD|of US dollars|of U.S. dollars|(USD)", ""),
    dollar("CAD", "in Canadian dollars|of Canadian dollars|in CAD|(CAD)|以加元", "Canada|Canadian|加拿大"),
    dollar("AUD", "in Australian dollars|of Australian dollars|in AUD|(AUD)|以澳元", "Australia|澳大利亚|澳洲"),
    dollar("NZD", "in New Zealand dollars|of New Zealand dollars|in NZD|(NZD)", "New Zealand|新西兰"),
    dollar("SGD", "in Singapore dollars|of Singapore dollars|in SGD|(SGD)", "Singapore|新加坡"),
    dollar("HKD", "in Hong Kong dollars|of Hong Kong dollars|in HKD|(HKD)|以港元|以港币", "Hong Kong|香港"),
    dollar("TWD", "in New Taiwan dollars|of New Taiwan dollars|in TWD|(TWD)|以新台币|以新台幣", "Taiwan|台湾|台灣"),
    dollar("MXN", "in Mexican pesos|of Mexican pesos|in MXN|(MXN)", "Mexico|Mexican|墨西哥"),
    Namesake {
        usual: "CNY",
        unit: "CNY",
        declarations: "yuan|RMB|CNY|enminbi|China|Chinese|人民币|人民幣|中国",
        hints: "",
    },
    Namesake { usual: "CNY", unit: "JPY", declarations: " yen|JPY|Japan|Tokyo|日元|日圓|日本|円", hints: "" },
];
