package jsonedit

import (
	"bytes"
	"slices"
)

// Patch carries a program's change into a text. Before and after are the value as the program encodes it, without
// and with the change, so whatever text has and before lacks is unknown to the program, and stays.
// Arrays of objects are matched by position.
func (s Style) Patch(text, before, after []byte) []byte {
	return s.patch(nil, text, before, after)
}

func (s Style) patch(lead, text, before, after []byte) []byte {
	switch {
	case bytes.Equal(before, after):
		return text
	case begins(text, '{') && begins(after, '{'):
		return s.patchObject(Split(text), members(before), Split(after)).Join()
	case holdsObjects(text) && holdsObjects(before) && holdsObjects(after):
		return s.patchArray(Split(text), Split(before), Split(after)).Join()
	}
	return s.after(lead, after)
}

func members(value []byte) Container {
	if !begins(value, '{') {
		return Container{}
	}
	return Split(value)
}

func holdsObjects(value []byte) bool {
	return begins(value, '[') && begins(bytes.TrimLeft(value[1:], space), '{')
}

func (s Style) patchObject(text, before, after Container) Container {
	place := 0 // a new member follows the one that it follows in after
	for _, wanted := range after.Items {
		at := text.index(wanted.Name)
		if at < 0 {
			at = place
			s.insert(&text, at, wanted)
		} else {
			item := &text.Items[at]
			item.Value = s.patch(item.Lead, item.Value, before.value(item.Name), wanted.Value)
		}
		place = at + 1
	}
	for _, was := range before.Items {
		if at := text.index(was.Name); at >= 0 && after.index(was.Name) < 0 {
			s.remove(&text, at, was.Value)
		}
	}
	return text
}

func (c Container) value(name string) []byte {
	if item := c.Member(name); item != nil {
		return item.Value
	}
	return nil
}

func (s Style) patchArray(text, before, after Container) Container {
	shared := min(len(text.Items), len(before.Items), len(after.Items))
	text.Items = text.Items[:shared]
	for i, wanted := range after.Items {
		if i < shared {
			item := &text.Items[i]
			item.Value = s.patch(item.Lead, item.Value, before.Items[i].Value, wanted.Value)
		} else {
			s.insert(&text, i, wanted)
		}
	}
	return text
}

// insert adds an item, spaced like its neighbours.
func (s Style) insert(c *Container, at int, item Item) {
	item.Lead = nil
	if len(c.Items) > 0 {
		item.Lead = c.Items[len(c.Items)-1].Lead
		if len(c.Items) == 1 && len(item.Lead) == 0 {
			item.Lead = []byte(" ")
		}
	}
	item.Key, item.Value = spacedKey(item.Key), s.after(item.Lead, item.Value)
	if at == 0 && len(c.Items) > 0 {
		item.Lead, c.Items[0].Lead = c.Items[0].Lead, item.Lead
	}
	c.Items = slices.Insert(c.Items, at, item)
}

// remove deletes a member, unless it is an object with unknown keys: then it keeps those alone.
func (s Style) remove(c *Container, at int, known []byte) {
	if item := &c.Items[at]; begins(item.Value, '{') {
		if rest := s.patchObject(Split(item.Value), members(known), Container{}); len(rest.Items) > 0 {
			item.Value = rest.Join()
			return
		}
	}
	c.delete(at)
}

func (c *Container) delete(at int) {
	if at == 0 && len(c.Items) > 1 {
		c.Items[1].Lead = c.Items[0].Lead
	}
	c.Items = slices.Delete(c.Items, at, at+1)
}

// Without returns an object less one of its members.
func Without(object []byte, name string) []byte {
	c := Split(object)
	if at := c.index(name); at >= 0 {
		c.delete(at)
	}
	return c.Join()
}
