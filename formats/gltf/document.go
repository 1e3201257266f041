package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// understood is the extensions that a file may require.
var understood = slices.Concat(meshoptExtensions, pictureExtensions, []string{
	detailExtension, unlitExtension, glossExtension, transformExtension, instancingExtension, "KHR_mesh_quantization", lightsExtension,
})

// decode reads the document and its buffers. The library's own decoder allocates on a file's word, and refuses
// buffers in a folder above and those that meshopt leaves empty, so only its types are used.
func (r *reader) decode(name string) error {
	text, err := r.files.Read(name)
	if err != nil {
		return err
	}
	var stored []byte
	if bytes.HasPrefix(text, []byte("glTF")) {
		text, stored, err = chunks(text)
	} else if text, err = tomlfile.Text(name, text); err != nil {
		if problems, ok := errors.AsType[tomlfile.FileErrors](err); ok {
			err = fmt.Errorf("line %d: %s", problems[0].Line, problems[0].Message)
		}
	}
	if err != nil {
		return err
	}
	if bytes.Count(text, []byte("{")) > maxObjects {
		return fmt.Errorf("its JSON is over the limit of %d objects", maxObjects)
	}
	if err := json.NewDecoder(bytes.NewReader(text)).Decode(&r.doc); err != nil {
		return fmt.Errorf("cannot be read as glTF: %w", err)
	}
	if !strings.HasPrefix(r.doc.Asset.Version, "2.") {
		return fmt.Errorf("glTF version %q is not supported: export as 2.0", r.doc.Asset.Version)
	}
	for _, extension := range r.doc.ExtensionsRequired {
		switch {
		case slices.Contains(understood, extension):
		case strings.HasSuffix(extension, "_compression"):
			return fmt.Errorf("%s is not supported: export without compression", extension)
		default:
			return fmt.Errorf("it requires %q, which is not supported: export without it", extension)
		}
	}
	if slices.Contains(r.doc.Buffers, nil) || slices.Contains(r.doc.Images, nil) {
		return errors.New("damaged document: a buffer or an image is null")
	}
	for i, buffer := range r.doc.Buffers {
		if buffer.URI != "" {
			buffer.Data, err = r.fetch(buffer.URI)
		} else if i == 0 {
			buffer.Data = stored
		}
		if err != nil {
			return fmt.Errorf("buffer %d: %w", i, err)
		}
	}
	return r.checkUnpackedSize()
}

// chunks returns the JSON of a GLB, and its binary chunk if it has one.
func chunks(data []byte) (text, stored []byte, err error) {
	const fileHeader, chunkHeader = 12, 8
	if len(data) < fileHeader+chunkHeader {
		return nil, nil, errors.New("the file ends inside its header")
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("GLB version %d is not supported: export as 2.0", version)
	}
	var found [2][]byte
	for i, offset := 0, fileHeader; i < len(found) && offset+chunkHeader <= len(data); i++ {
		length, left := int(binary.LittleEndian.Uint32(data[offset:])), len(data)-offset-chunkHeader
		if length > left {
			return nil, nil, fmt.Errorf("offset %#x: a chunk needs %d bytes, %d left", offset, length, left)
		}
		if kind := string(data[offset+4:][:4]); kind == [...]string{"JSON", "BIN\x00"}[i] {
			found[i] = data[offset+chunkHeader:][:length]
		} else if i == 0 {
			return nil, nil, fmt.Errorf("offset %#x: the first chunk is not a JSON document", offset)
		}
		offset += chunkHeader + length
	}
	return found[0], found[1], nil
}

// fetch returns the bytes that a URI holds or names. It names only files: nothing is asked of a network.
func (r *reader) fetch(uri string) ([]byte, error) {
	if strings.HasPrefix(uri, "data:") {
		_, encoded, _ := strings.Cut(uri, ",")
		return base64.StdEncoding.DecodeString(encoded)
	}
	if name, err := url.PathUnescape(uri); err == nil {
		uri = name
	}
	return r.files.Read(uri)
}
