package study

import (
	"strings"
	"unicode"
)

// swept puts the setting that a sweep varies in words, in quotes, with its value under these rules. The variant's label
// stays as the value was written, since scripts read that.
func (v *variant) swept() (setting, value string) {
	key := strings.TrimSpace(v.study.design.sweptKey())
	setting, value, ok := v.rules.Form().Keys().Describe(key)
	if !ok {
		setting, value = key, v.label
	}
	return "“" + setting + "”", value
}

func (v *variant) sweptSetting() string {
	setting, _ := v.swept()
	return setting
}

// sweptValue is for use in a sentence, where a value in words needs quotes.
func (v *variant) sweptValue() string {
	_, value := v.swept()
	if strings.ContainsFunc(value, unicode.IsLetter) {
		return "“" + value + "”"
	}
	return value
}
