package gltf

import (
	"crypto/sha256"
	"sync"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/picture"
)

// Library loads models that share their textures: a picture that several files hold under one name
// is decoded and kept once. The zero value is ready, and any number of goroutines may use it.
type Library struct {
	mutex    sync.Mutex
	textures map[pictureKey]func() (*asset.Texture, error)
}

type pictureKey struct {
	name string
	sum  [sha256.Size]byte
}

func (l *Library) texture(name string, data []byte) (*asset.Texture, error) {
	key := pictureKey{name, sha256.Sum256(data)}
	l.mutex.Lock()
	if l.textures == nil {
		l.textures = map[pictureKey]func() (*asset.Texture, error){}
	}
	decode := l.textures[key]
	if decode == nil {
		decode = sync.OnceValues(func() (*asset.Texture, error) {
			decoded, err := picture.Decode(imageNoun, data)
			if err != nil {
				return nil, err
			}
			return asset.TextureOf(name, decoded), nil
		})
		l.textures[key] = decode
	}
	l.mutex.Unlock()
	return decode()
}
