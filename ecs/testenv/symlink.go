package testenv

import "os"

// Symlink is [os.Symlink], but it also fails under Wine, which says that it has made a link and has not.
func Symlink(target, link string) error {
	if err := os.Symlink(target, link); err != nil {
		return err
	}
	_, err := os.Readlink(link)
	return err
}
